/** The address in its standard form if it is http(s). No other kind may become a link. */
export function webAddress(url: string | undefined): string | undefined {
  const parsed = URL.parse(url ?? '');
  return parsed?.protocol === 'https:' || parsed?.protocol === 'http:' ? parsed.href : undefined;
}
