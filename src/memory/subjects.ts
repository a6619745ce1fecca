import { terms } from '../evidence/terms.ts';

/** What people most often have remembered, and then ask about in quite other words. Each line is one subject. */
const SUBJECTS = [
  'fiscal fy quarter quarterly q1 q2 q3 q4 h1 h2 ytd Geschäftsjahr Quartal exercice trimestre ejercicio',
  'vegetarian vegan allergic allergy gluten halal kosher diet restaurant recipe lunch dinner menu catering',
  'competitor competition rival Wettbewerber Konkurrent competidor',
  'customer client Kunde Kunden cliente',
  'vendor supplier Lieferant fournisseur proveedor',
  'vacation holiday pto Urlaub congés vacaciones',
  'ceo boss manager Geschäftsführer',
  'headquarters hq office Büro oficina',
].map((words) => ({ words, held: new Set(terms(words)) }));

/** The other words for the subjects that a query touches. */
export function relatedWords(query: string): string {
  const asked = terms(query);
  const touched = SUBJECTS.filter(({ held }) => asked.some((term) => held.has(term)));
  return touched.map(({ words }) => words.toLowerCase()).join(' ');
}
