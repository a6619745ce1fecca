/** Blocks of code and rows of tables mean something else once their lines are broken. */
const VERBATIM_OR_LINE = /^( *(`{3,})[\s\S]*?^ *\2|\|.*)$|^.+$/gm;

/** Breaks lines at spaces, and keeps their indent. A longer word stays whole, so that an address can still be opened. */
export function wrap(text: string, width: number): string {
  return text.replace(VERBATIM_OR_LINE, (line, verbatim?: string) => {
    if (verbatim || line.length <= width) return line;
    const indent = /^ */.exec(line)?.[0] ?? '';
    const row = new RegExp(`\\S.{0,${Math.max(0, width - indent.length - 1)}}(?= |$)|[^ ]+`, 'gu');
    return (line.match(row) ?? []).map((words) => indent + words).join('\n');
  });
}
