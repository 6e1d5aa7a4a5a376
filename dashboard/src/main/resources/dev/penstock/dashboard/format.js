// Figures in words.

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = number => number.toLocaleString('en');

export const rate = perSecond => `${compact.format(perSecond < 100 ? Math.round(perSecond * 10) / 10 : perSecond)}/s`;

export const percent = share => `${Math.round(share * 100)}%`;

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

export function bytes(size) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return `${Number((size / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export function duration(millis) {
  const seconds = millis / 1000;
  if (seconds < 1) return `${Math.round(millis)} ms`;
  if (seconds < 90) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  if (seconds < 172800) return `${(seconds / 3600).toFixed(1)} h`;
  return `${count(Math.round(seconds / 86400))} days`;
}

/** An event time. One that lies in 1970 or beyond the calendar is more likely a plain number. */
export function eventTime(millis) {
  return isDate(millis) ? `${new Date(millis).toISOString().slice(0, 19).replace('T', ' ')} UTC` : count(millis);
}

export const isDate = millis => millis > 3e10 && millis < 2e14;

export const timeOfDay = millis => new Date(millis).toLocaleTimeString('en-GB');
