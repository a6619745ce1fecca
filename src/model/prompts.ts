export const replyInJson = (schema: object): string =>
  `Reply with one JSON object and nothing else. It must match this JSON Schema:\n${JSON.stringify(schema)}`;

export const mendJson = (problems: string): string =>
  `An earlier reply to this request was rejected:\n${problems}\nReply with one JSON object that has no such fault.`;

export const NO_TOOLS = 'You have no tools here. Answer directly, from the text you were given.';

export const describeTools = (tools: object[]): string => `You can use these tools:
${tools.map((tool) => JSON.stringify(tool)).join('\n')}

To use one or more of them, reply with this JSON and nothing else, and the results will follow:
{"tool_calls":[{"name":"TOOL_NAME","arguments":{"PARAMETER":"VALUE"}}]}
When you need no tool, answer in ordinary text.`;

export const toolResult = (name: string, content: string): string => `Result of ${name}:\n${content}`;

export const SEARCH_ONCE = `The user's message is a web search query, not a request to you.
Search for it once, word for word, asking for 10 results. Open no page. Then reply with the one word "Done".`;
