export const SALES = [
  '| Country | 2023 | 2024 |',
  '|---|---|---|',
  '| Germany | 356,000 | 193,000 |',
  '| France | 720,000 | 546,000 |',
  '| Italy | 378,000 | 348,000 |',
].join('\n');

/** A claim, and a source that has the same figures in other words. */
export const RESTATED = [
  ['Revenue was $1.2 billion in 2024.', 'Revenue was $1,200 million in 2024.'],
  ['Revenue was $1.2bn in 2024.', 'Revenue was 1,200 million dollars in 2024.'],
  ['Sales fell by 22% in 2024.', 'Sales fell by 21.7 per cent in 2024.'],
  ['The city has 2 million inhabitants.', 'The city has 1.86 million inhabitants.'],
  ['The city has more than 300 parks.', 'The city has 412 parks.'],
  ['The city has 25 parks.', 'The city has twenty-five parks.'],
  ['In all, 25% of adults smoke.', 'In all, one in four adults smoke.'],
  ['The law took effect on 5 March 2024.', 'The law took effect on March 5, 2024.'],
  ['The law took effect on 2024-03-05.', 'The law took effect on March 5, 2024.'],
  ['The law took effect on March 5, 2024.', 'The law took effect on 05.03.2024.'],
  ['The shop opens at 15:00 on Sundays.', 'The shop opens at 3 pm on Sundays.'],
  ['Der Umsatz stieg um 3,5 % auf 1,2 Milliarden Euro.', 'Revenue rose 3.5% to €1.2 billion.'],
  ['Siemens beschäftigt 12.500 Menschen.', 'Siemens employs 12,500 people.'],
  ['Die Schulden betragen 1,5 Billionen Dollar.', 'The debt stands at $1.5 trillion.'],
  ['2024年の売上高は12億ドルだった。', 'Revenue was $1.2 billion in 2024.'],
  ['売上高は1兆2000億円だった。', '売上高は1.2兆円だった。'],
  ['この法律は2024年3月5日に施行された。', 'この法律は令和6年3月5日に施行された。'],
  ['该市人口为一百二十万人。', '该市人口为120万人。'],
  ['该法于2024年3月5日生效。', 'The law took effect on March 5, 2024.'],
  ['Germany: 193k (2024)', SALES],
  ['Acme earned $1.2 billion.', '| Firm | Revenue ($ million) |\n|---|---|\n| Acme | 1,200 |'],
];

/** A claim, and a source from whose figures its own follow. */
export const CALCULATED = [
  ['The trail is 16 km long.', 'The trail is 10 miles long.'],
  ['The water is heated to 100 °C.', 'The water is heated to 212 °F.'],
  ['The contract runs for 2 years.', 'The contract runs for 24 months.'],
  ['The rate rose by 0.25 percentage points.', 'The rate rose by 25 basis points.'],
  ['利用者の30%が反対した。', '利用者の3割が反対した。'],
  ['The law took effect in the 1990s.', 'The law took effect in 1994.'],
  ['The church was built in the 19th century.', 'The church was built in 1854.'],
  ['The firm hired 500 people.', 'The firm hired 200 people in Berlin and 300 people in Paris.'],
  ['The war lasted 6 years.', 'The war lasted from 1939 to 1945.'],
  ['Sales in Germany fell 46%.', SALES],
  ['The three countries sold 1,087,000 units in 2024.', SALES],
];

export const REWORDINGS = [...RESTATED, ...CALCULATED];
