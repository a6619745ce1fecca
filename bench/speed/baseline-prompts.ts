/** Shorter than those of published agents, which counts in the baselines' favour. */
export const PROMPTS = {
  role: 'Choose the kind of expert who is best placed to research the task, such as a financial analyst, a historian or a travel writer. Reply with one or two sentences that tell that expert who they are and what a good report in their field looks like.',
  queries:
    'Write four web search queries that together give a rounded and objective view of the task. Each should cover another side of it. Reply with a JSON list of strings and nothing else.',
  report:
    'Write a detailed report on the task from the information given, in Markdown, with headings, and with figures where there are any. Come to a conclusion of your own. Prefer reliable and recent sources. Cite the address of each source where you use it, and list the sources at the end, each once.',
  query:
    'Write one web search query that will bring the research on the topic forward. If a gap is named, aim at that gap. Reply in JSON with "query" and a short "rationale".',
  summary:
    'Keep a running summary of the research on the topic. Work what the new search results add into the summary so far, keep what still holds, and leave out what is beside the point. Reply with the new summary alone, in about 300 words.',
  lastSummary:
    'Work what the new search results add into the summary so far, and write it out as the final report on the topic, in Markdown, with headings and a list of sources.',
  reflect:
    'Read the summary of the research on the topic, and name the most important thing that it does not yet answer, in one or two sentences.',
};
