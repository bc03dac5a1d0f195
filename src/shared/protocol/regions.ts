function isAccepted(use: () => unknown): boolean {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

/** Such as `de-DE`. */
export function isLocale(name: string): boolean {
  return /^[a-z]{2,3}(-|$)/i.test(name) && isAccepted(() => new Intl.Locale(name));
}

/** Such as `Asia/Tokyo`. */
export function isTimeZone(name: string): boolean {
  return isAccepted(() => new Intl.DateTimeFormat('en', { timeZone: name }));
}
