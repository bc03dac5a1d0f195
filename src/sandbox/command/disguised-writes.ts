/** The signs that a request writes although its method only reads. */

const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const WRITING_METHOD = /^\s*(post|put|patch|delete|merge)\s*$/i;

// These match a parameter's name in lower case and without its punctuation.
const OVERRIDE_NAME = /^x?(http)?method(override)?$/;
const ANTI_FORGERY_NAME =
  /[cx]srf|forgery|authenticity|requestverification|^(sectok|sesskey|formhash|formkey|formtoken)$/;
const TOKEN_NAME = /(token|nonce)$/;
/** These say where a list goes on, or who may read. */
const READING_TOKEN_NAME = /page|paging|next|prev|skip|continu|cursor|sync|access|^idtoken|^xamz/;

/** A shorter value is a word or a number, as in `token=USDT`. */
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

/** Whether the browser follows a link, or a script loads the link's page in its place. */
function asksForPage(headers: Record<string, string>): boolean {
  return 'upgrade-insecure-requests' in headers || /\btext\/html\b/.test(headers.accept ?? '');
}

/**
 * A site puts such a token in an address only to protect what that address does. A name that says
 * no more than "token" counts in a link alone, since on data and pictures it is usually the login.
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
