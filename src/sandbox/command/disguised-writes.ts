/** Detects requests that change data although their HTTP method is a read-only one. */

const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const WRITING_METHOD = /^\s*(post|put|patch|delete|merge)\s*$/i;

// These patterns match parameter names that were lower-cased and stripped to letters.
const OVERRIDE_NAME = /^x?(http)?method(override)?$/;
const ANTI_FORGERY_NAME =
  /[cx]srf|forgery|authenticity|requestverification|^(sectok|sesskey|formhash|formkey|formtoken)$/;
const TOKEN_NAME = /(token|nonce)$/;
/** Tokens for pagination or read access, which do not indicate a write. */
const READING_TOKEN_NAME = /page|paging|next|prev|skip|continu|cursor|sync|access|^idtoken|^xamz/;

/** A shorter value is an ordinary word or number, as in `token=USDT`. */
const MIN_TOKEN_CHARS = 8;

type Parameter = [name: string, value: string];

function parametersOf(url: string): Parameter[] {
  return [...new URL(url).searchParams].map(([name, value]) => [
    name.toLowerCase().replace(/[^a-z]/g, ''),
    value,
  ]);
}

export function overridesMethod(
  method: string,
  url: string,
  headers: Record<string, string>,
): boolean {
  const inHeader = OVERRIDE_HEADERS.some(
    (name) => name in headers && headers[name].toUpperCase() !== method,
  );
  const inQuery = parametersOf(url).some(
    ([name, value]) => OVERRIDE_NAME.test(name) && WRITING_METHOD.test(value),
  );
  return inHeader || inQuery;
}

/** Whether the request is for an HTML page: a navigation, or a script fetching a link's target. */
function asksForPage(headers: Record<string, string>): boolean {
  return 'upgrade-insecure-requests' in headers || /\btext\/html\b/.test(headers.accept ?? '');
}

/**
 * A CSRF token in a URL implies that the URL changes something. A generic name such as `token`
 * counts only on page requests, since on data and image requests it is usually the login.
 */
export function carriesAntiForgeryToken(url: string, headers: Record<string, string>): boolean {
  const parameters = parametersOf(url);
  if (parameters.some(([name, value]) => ANTI_FORGERY_NAME.test(name) && value !== '')) return true;
  // OpenID Connect sends a nonce to its sign-in page.
  const isSignIn = parameters.some(([name]) => name === 'responsetype');
  if (isSignIn || !asksForPage(headers)) return false;
  return parameters.some(
    ([name, value]) =>
      TOKEN_NAME.test(name) && !READING_TOKEN_NAME.test(name) && value.length >= MIN_TOKEN_CHARS,
  );
}
