import { type Clock, DAY, MINUTE } from '../../../src/core/clock.ts';
import { duration, limitReached, tooLarge } from './wire.ts';

export interface Limits {
  rpm: number;
  rpd: number;
  tpm: number;
  tpd: number;
  itpm?: number;
  otpm?: number;
}

export const plans = {
  free: { rpm: 30, rpd: 1000, tpm: 8000, tpd: 200_000 },
  paid: { rpm: 1000, rpd: 500_000, tpm: 250_000, tpd: Number.MAX_SAFE_INTEGER },
};

/** One model's allowances, each of which refills continuously. */
export function createMeter(model: string, limits: Limits, clock: Clock) {
  function bucket(name: 'RPM' | 'RPD' | 'TPM' | 'TPD', limit: number, period: number) {
    let level = 0;
    let at = clock.now();
    const used = () => Math.max(0, level - ((clock.now() - at) * limit) / period);
    return {
      refuse: (amount: number) =>
        used() + amount > limit ? limitReached(model, name, limit, used(), amount) : undefined,
      add(amount: number) {
        level = Math.max(0, used() + amount);
        at = clock.now();
      },
      headers: (unit: string) => ({
        [`x-ratelimit-limit-${unit}`]: String(limit),
        [`x-ratelimit-remaining-${unit}`]: String(Math.max(0, Math.floor(limit - used()))),
        [`x-ratelimit-reset-${unit}`]: duration((used() / limit) * (period / 1000)),
      }),
    };
  }
  const rpm = bucket('RPM', limits.rpm, MINUTE);
  const rpd = bucket('RPD', limits.rpd, DAY);
  const tpm = bucket('TPM', limits.tpm, MINUTE);
  const tpd = bucket('TPD', limits.tpd, DAY);

  return {
    tpm,
    tpd,
    headers: () => ({ ...rpd.headers('requests'), ...tpm.headers('tokens') }),
    /** Charges the prompt and the whole cap, or refuses. */
    admit(prompt: number, cap: number) {
      const tokens = prompt + cap;
      if (limits.otpm && cap > limits.otpm) return tooLarge(model, 'OTPM', limits.otpm, cap);
      if (limits.itpm && prompt > limits.itpm) return tooLarge(model, 'ITPM', limits.itpm, prompt);
      if (tokens > limits.tpm) return tooLarge(model, 'TPM', limits.tpm, tokens);
      const refusal = rpd.refuse(1) ?? tpd.refuse(tokens) ?? rpm.refuse(1) ?? tpm.refuse(tokens);
      if (refusal) return refusal;
      for (const each of [rpm, rpd]) each.add(1);
      for (const each of [tpm, tpd]) each.add(tokens);
      return undefined;
    },
  };
}
