const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const UNREPORTED = "Not reported";

/** A host such as Codex reports no cost, which is stored as 0 but is not the same as none. */
export function dollars(amount: number): string {
  if (amount === 0) return UNREPORTED;
  return amount < 0.01 ? `Under ${money.format(0.01)}` : money.format(amount);
}

export const roughly = (count: number): string => (count === 0 ? UNREPORTED : compact.format(count));

export function duration(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (milliseconds < 60_000) return `${Math.round(milliseconds / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
