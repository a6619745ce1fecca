/** Such as `heat-pump-sales-in-europe.md`. Letters of any script stay. */
export function fileNameFor(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? ['report'];
  return `${[...words.join('-')].slice(0, 60).join('').replace(/-$/, '')}.${extension}`;
}
