import type { ILevelsOptions, IParagraphStyleOptions, IStylesOptions } from 'docx';

export const ACCENT = '1D5A9E';
export const INK = '1F2933';
export const RULE = 'D5DAE0';
export const TINT = 'F2F5F9';
const MUTED = '52606D';

/** Lengths are in twentieths of a point, and font sizes in half points. */
export const MARGIN = 1360;
export const TEXT_WIDTH = 11906 - 2 * MARGIN;
export const INDENT = 440;

const named = (id: string, style: Omit<IParagraphStyleOptions, 'id'>): IParagraphStyleOptions => ({
  id,
  name: id,
  basedOn: 'Normal',
  ...style,
});

/** Named styles, so that whoever edits the report can restyle it in one place. */
export function stylesFor(language: string): IStylesOptions {
  const heading = (size: number, color: string, outlineLevel: number): Omit<IParagraphStyleOptions, 'id'> => ({
    run: { size, color, bold: true },
    paragraph: { keepNext: true, outlineLevel, spacing: { before: 340 - 60 * outlineLevel, after: 100 } },
  });
  const tinted = { type: 'clear', fill: TINT } as const;
  return {
    default: {
      document: {
        run: {
          font: { ascii: 'Calibri', hAnsi: 'Calibri', cs: 'Arial' },
          size: 22,
          color: INK,
          language: {
            value: language,
            eastAsia: /^(zh|ja|ko)\b/.test(language) ? language : 'zh-CN',
            bidirectional: language,
          },
        },
      },
      title: { run: { size: 44, bold: true }, paragraph: { spacing: { after: 100, line: 240, lineRule: 'auto' } } },
      heading1: heading(30, ACCENT, 0),
      heading2: heading(25, INK, 1),
      heading3: heading(22, INK, 2),
      listParagraph: { paragraph: { spacing: { after: 70 } } },
      hyperlink: { run: { color: ACCENT } },
    },
    paragraphStyles: [
      {
        id: 'Normal',
        name: 'Normal',
        quickFormat: true,
        paragraph: { spacing: { after: 140, line: 269, lineRule: 'auto' } },
      },
      named('Subtitle', { run: { size: 25, color: MUTED }, paragraph: { spacing: { after: 60 } } }),
      named('Date', { run: { size: 20, color: MUTED }, paragraph: { spacing: { after: 280 } } }),
      named('Note', { run: { size: 20 }, paragraph: { shading: tinted } }),
      named('ContentsHeading', {
        run: { size: 30, color: ACCENT, bold: true },
        paragraph: { keepNext: true, spacing: { before: 300 } },
      }),
      named('Contents', { paragraph: { spacing: { after: 40 } } }),
      named('Quote', { run: { color: MUTED } }),
      named('Code', { run: { font: 'Courier New', size: 18 }, paragraph: { shading: tinted } }),
      named('Cell', { run: { size: 20 }, paragraph: { spacing: { after: 0, line: 240, lineRule: 'auto' } } }),
      named('SmallCell', { basedOn: 'Cell', run: { size: 16 } }),
      named('TinyCell', { basedOn: 'Cell', run: { size: 13 } }),
      named('Caption', { run: { size: 18, color: MUTED } }),
      named('Source', { run: { size: 20 }, paragraph: { spacing: { before: 160, after: 50 } } }),
      named('SourceQuote', {
        run: { size: 19, color: MUTED },
        paragraph: { spacing: { after: 60, line: 250, lineRule: 'auto' } },
      }),
    ],
    characterStyles: [
      { id: 'Mark', name: 'Mark', run: { color: ACCENT } },
      { id: 'Detail', name: 'Detail', run: { color: MUTED } },
      { id: 'Label', name: 'Label', run: { size: 16, color: '7A4B00', shading: { type: 'clear', fill: 'FDF0D5' } } },
    ],
  };
}

/** Each list has a numbering of its own, with this one level. A numbered list has a `start`. */
export function listLevel(depth: number, start?: number): ILevelsOptions {
  const sign =
    start === undefined
      ? ({ format: 'bullet', text: depth > 1 ? '–' : '•' } as const)
      : ({ format: 'decimal', text: '%1.', start } as const);
  return { level: 0, ...sign, style: { paragraph: { indent: { left: INDENT * depth, hanging: 320 } } } };
}
