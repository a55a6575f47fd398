/** `1 file`, `1,200 files`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-CA')} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `Birth cert scan`, for a code that has no label. */
export function inWords(code: string): string {
  const words = code.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/_+/g, ' ');
  return capitalised(words.trim().toLowerCase());
}

export function fileSize(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte');
  if (bytes < 1024 ** 2) return `${Math.round(bytes / 1024)} KB`;
  return `${Number((bytes / 1024 ** 2).toFixed(1))} MB`;
}

/** Takes apart the server's `JUL 14 2026 09:05`. No date is ever computed here. */
export function partsOf(moment: { text: string }): { day: string; monthAndDay: string; time: string } {
  const words = moment.text.split(' ');
  return { day: words.slice(0, 3).join(' '), monthAndDay: words.slice(0, 2).join(' '), time: words[3] ?? '' };
}

const DOLLARS = new Intl.NumberFormat('en-CA', { style: 'currency', currency: 'CAD' });

/** `$1,235.00`, from the server's exact `1235.00`. */
export function dollars(amount: string): string {
  return DOLLARS.format(amount as `${number}`);
}
