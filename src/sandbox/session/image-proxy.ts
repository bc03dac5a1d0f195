import { isUrl } from '../../shared/text/url';

/** The proxy variables of the sandbox's image. */
export interface ImageProxy {
  http?: string;
  https?: string;
  /**
   * The `NO_PROXY` entries: domains (with subdomains), addresses and ranges, with optional ports.
   */
  exempt: string[];
}

export function imageProxyIn(env: NodeJS.ProcessEnv): ImageProxy {
  const read = (name: string): string | undefined => env[name] || env[name.toUpperCase()];
  const urlIn = (name: string): string | undefined => {
    const value = read(name) ?? read('all_proxy');
    const url = value?.includes('://') ? value : `http://${value}`;
    return value && /^https?:/i.test(url) && isUrl(url) ? url : undefined;
  };
  const entries =
    read('no_proxy')
      ?.toLowerCase()
      .split(/[\s,]+/) ?? [];
  const exempt = entries.map((entry) => entry.replace(/^\*?\./, '')).filter(Boolean);
  return { http: urlIn('http_proxy'), https: urlIn('https_proxy'), exempt };
}
