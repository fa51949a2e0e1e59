/** Words of a User-Agent, and what they mean. The first that occurs wins: every Chrome also says "Safari". */
const BROWSERS = {
  Edg: 'Edge',
  OPR: 'Opera',
  SamsungBrowser: 'Samsung Internet',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  CriOS: 'Chrome',
  Chrome: 'Chrome',
  Safari: 'Safari',
}

const DEVICES = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  Macintosh: 'Mac',
  Windows: 'Windows',
  CrOS: 'ChromeOS',
  Linux: 'Linux',
}

/** What `ondeck token list` calls a paired browser that was given no name, such as "Safari on iPhone". */
export function browserName(userAgent = ''): string {
  const named = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([word]) => userAgent.includes(word))?.[1]
  const browser = named(BROWSERS) ?? 'paired browser'
  const device = named(DEVICES)
  return device ? `${browser} on ${device}` : browser
}
