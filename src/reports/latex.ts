/** Code, which stays as it is, or a formula between `\(` and `\)`, `\[` and `\]`, or `$$`. */
const FORMULA = /```[\s\S]*?```|`[^`\n]*`|\\\((.{1,300}?)\\\)|(?:\\\[|\$\$)([^`[\]]{1,500}?)(?:\\\]|\$\$)/g;

const SIGNS: Record<string, string> = { times: '×', cdot: '·', approx: '≈', pm: '±', le: '≤', ge: '≥', div: '÷' };

/** Models write arithmetic in LaTeX, which no chat shows and in which the check would find no figure. */
export function withoutLatex(markdown: string): string {
  return markdown.replace(FORMULA, (found, inline: string | undefined, display: string | undefined) => {
    // `\[3\]` is an escaped mark.
    const formula = inline ?? (display && /[\\=^]/.test(display) ? display : undefined);
    if (formula === undefined) return found;
    const plain = formula
      .replaceAll('{,}', ',')
      .replace(/\\[,;: ]/g, ' ')
      .replace(/\\(?:text|math)\w*\{([^{}]*)\}/g, '$1')
      .replace(/\\d?frac\{([\w.,]+)\}\{([\w.,]+)\}/g, '$1/$2')
      .replace(/\\d?frac\{([^{}]*)\}\{([^{}]*)\}/g, '($1)/($2)')
      .replace(/\\([a-z]+)/g, (command, name: string) => SIGNS[name] ?? command);
    return /\\[a-z]/i.test(plain) ? found : plain.trim();
  });
}
