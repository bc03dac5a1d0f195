import type { InvalidField } from '../protocol/watcher';
import { trap } from './trap';

const MAX_FIELDS = 20;
const MAX_CHARS = 300;
const VALIDATED = [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement];

type Control = HTMLInputElement;

function describe(control: Control): InvalidField {
  const label =
    control.labels?.[0]?.innerText || control.ariaLabel || control.placeholder || control.name;
  return {
    label: (label ?? '').trim().slice(0, MAX_CHARS),
    message: `${control.validationMessage} ${control.validity.patternMismatch ? control.title : ''}`
      .trim()
      .slice(0, MAX_CHARS),
    hasFocus: control.matches(':focus'),
  };
}

/** Notices when the browser's own validation keeps a form from being sent. */
export class FormValidation {
  private readonly refused = new Set<Control>();
  /** The validation method that a script is calling right now, if any. */
  private runningCall?: string;
  private isAfterPress = false;

  constructor() {
    this.listenIn(window);
    // These events do not leave a shadow tree.
    trap(Element.prototype, 'attachShadow', (root) => this.listenIn(root as ShadowRoot));
    addEventListener('click', () => this.notePress(), true);
    addEventListener('keydown', ({ key }) => key === 'Enter' && this.notePress(), true);
    addEventListener('input', () => (this.isAfterPress = false), true);
    for (const { prototype } of VALIDATED) {
      this.markCalls(prototype, 'checkValidity');
      this.markCalls(prototype, 'reportValidity');
    }
  }

  begin(): void {
    this.refused.clear();
    this.isAfterPress = false;
  }

  /** The fields whose validation blocked a form during this action. */
  report(): InvalidField[] {
    const invalid = [...this.refused].filter(({ validity }) => validity && !validity.valid);
    return invalid.slice(0, MAX_FIELDS).map(describe);
  }

  private notePress(): void {
    this.refused.clear();
    this.isAfterPress = true;
  }

  private listenIn(root: EventTarget): void {
    root.addEventListener('invalid', (event) => this.noteInvalid(event), true);
    root.addEventListener('submit', () => this.refused.clear(), true);
  }

  /** Ignores checks that block no submission, such as one that a script runs to enable a button. */
  private noteInvalid(event: Event): void {
    if (!event.isTrusted || this.runningCall === 'checkValidity') return;
    if (this.runningCall === 'reportValidity' && !this.isAfterPress) return;
    this.refused.add(event.target as Control);
  }

  private markCalls(prototype: object, name: 'checkValidity' | 'reportValidity'): void {
    const methods = prototype as Record<typeof name, () => boolean>;
    methods[name] = new Proxy(methods[name], {
      apply: (method, self, args): boolean => {
        const outerCall = this.runningCall;
        this.runningCall = name;
        try {
          return Reflect.apply(method, self, args);
        } finally {
          this.runningCall = outerCall;
        }
      },
    });
  }
}
