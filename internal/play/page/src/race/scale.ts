/** A logarithmic axis, from one power of ten to another. */
export class Scale {
  private readonly low: number;
  private readonly high: number;

  /** The axis spans the least and the most, and grows to take in the values. */
  constructor(least: number, most: number, values: (number | undefined)[]) {
    const powers = [least, most, ...values].flatMap((value) => (value ? [Math.log10(value)] : []));
    this.low = Math.floor(Math.min(...powers));
    this.high = Math.ceil(Math.max(...powers) - 0.05); // a time just past the limit needs no further power
  }

  /** Returns how far along a value lies, as a percentage. */
  at(value: number): string {
    const share = (Math.log10(value) - this.low) / (this.high - this.low);
    return `${100 * Math.min(1, Math.max(0, share))}%`;
  }

  /** The powers of ten on it. */
  get ticks(): number[] {
    return Array.from({ length: this.high - this.low + 1 }, (_, k) => Number(`1e${this.low + k}`));
  }

  /** Those of the ticks that there is room to name. */
  get named(): number[] {
    const step = Math.ceil(this.ticks.length / 5);
    return this.ticks.filter((_, k) => (this.ticks.length - 1 - k) % step === 0);
  }
}
