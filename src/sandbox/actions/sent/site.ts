import { getDomain } from 'tldts';
import { isUrl } from '../../../shared/text/url';

/** `app.example.com` and `api.example.com` are one site. */
export function siteOf(url: string): string | undefined {
  if (!isUrl(url)) return undefined;
  return getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;
}
