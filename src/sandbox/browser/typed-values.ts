import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isEqual } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { withTags } from '../../shared/secrets/mask';
import { passwordFinder } from '../../shared/secrets/typed-passwords';
import { PASSWORD_MASK } from '../in-page/protocol/reading';
import { PasswordFile } from '../session/password-file';
import type { Session } from '../session/session';
import { passwordVariables, type Variable } from '../session/steps';
import type { Vault } from '../session/vault';
import { logFault } from '../system/faults';

const MAX_REMEMBERED = 200;
const PLAIN_WORD = /^[a-z]{1,8}$/;

/** What has been put into pages, as far as a request alone does not tell it. */
export class TypedValues {
  /** The agent's passwords. One gets its variable when a step needs it. */
  private readonly passwords = new LRUCache<string, Partial<Variable>>({ max: MAX_REMEMBERED });
  private readonly newVariables: Iterator<string, never>;
  private ofPerson: string[];
  private findPasswords?: ReturnType<typeof passwordFinder>;
  private readonly file: PasswordFile;
  private readonly fileSizes = new LRUCache<string, number>({ max: MAX_REMEMBERED });

  /** `maskEverywhere` is given the person's passwords, now and whenever they change. */
  constructor(
    session: Session,
    vault: Vault | undefined,
    private readonly maskEverywhere: (passwords: string[]) => void,
  ) {
    this.file = new PasswordFile(session, vault);
    this.newVariables = passwordVariables(session);
    const { variables = [], ofPerson = [] } = this.file.read() ?? {};
    for (const [password, variable] of variables) this.passwords.set(password, { variable });
    this.ofPerson = ofPerson;
    maskEverywhere(ofPerson);
  }

  notePassword(value: string): void {
    if (!value || this.passwords.get(value)) return;
    this.passwords.set(value, {});
    this.findPasswords = undefined;
  }

  /** Only for those that the agent has typed. */
  isPassword(value: string): boolean {
    return this.passwords.has(value);
  }

  /** Whether a longer text contains one. A password that is a plain word, such as "admin", does not count. */
  hasTypedPassword(text: string): boolean {
    const unusual = [...this.passwords.keys()].filter((value) => !PLAIN_WORD.test(value));
    return unusual.length > 0 && passwordFinder(unusual)(text).length > 0;
  }

  variableFor(password: string): Variable {
    const known = this.passwords.get(password)?.variable;
    if (known) return { variable: known };
    const variable = this.newVariables.next().value;
    this.passwords.set(password, { variable });
    this.save();
    return { variable };
  }

  get hasPasswordOfPerson(): boolean {
    return this.ofPerson.length > 0;
  }

  /** `replaced` is what was noted of this password while it was still being typed. */
  notePasswordOfPerson(value: string, replaced?: string): void {
    const passwords = [...this.ofPerson];
    const index = replaced ? passwords.lastIndexOf(replaced) : -1;
    if (index >= 0) passwords.splice(index, 1);
    if (value) passwords.push(value);
    if (isEqual(passwords, this.ofPerson)) return;
    this.ofPerson = passwords.slice(-MAX_REMEMBERED);
    this.findPasswords = undefined;
    this.maskEverywhere(this.ofPerson);
    this.save();
  }

  /** For text that a person reads, such as a card. The agent knows the passwords that it has typed. */
  hidePasswords(text: string): string {
    this.findPasswords ??= passwordFinder([...this.passwords.keys(), ...this.ofPerson]);
    return withTags(text, this.findPasswords(text), () => PASSWORD_MASK);
  }

  noteFile(path: string): void {
    this.fileSizes.set(basename(path), statSync(path, { throwIfNoEntry: false })?.size);
  }

  sizeOfFile(name: string): number | undefined {
    return this.fileSizes.get(name);
  }

  private save(): void {
    const variables = [...this.passwords].flatMap(([password, { variable }]) =>
      variable ? [[password, variable] as [string, string]] : [],
    );
    try {
      this.file.write({ variables, ofPerson: this.ofPerson });
    } catch (error) {
      logFault('saving which passwords to mask', error);
    }
  }
}
