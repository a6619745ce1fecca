/** Of equals, the greatest. 0 when there are no values. */
export function mostCommon(values: number[], weights: number[] = []): number {
  const counts = new Map<number, number>();
  for (const [index, value] of values.entries()) counts.set(value, (counts.get(value) ?? 0) + (weights[index] ?? 1));
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
