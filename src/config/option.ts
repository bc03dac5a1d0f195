/** What an option is made of. */
import { url, type Localized } from './values';

export interface Option<T> {
  read: (value: unknown) => T;
  title: Localized;
  description: Localized;
  example: string;
  /** The JSON Schema of its form field. It has no `default`: the console would save that over a weaker layer. */
  field: Record<string, unknown>;
  fallback?: T;
  variable?: string;
  /** Middleware options are stored in the clear, so they cannot hold this one. */
  pluginOnly?: boolean;
}

export const say = (en_US: string, zh_Hans: string): Localized => ({ en_US, zh_Hans });
export const option = <T>(definition: Option<T>): Option<T> => definition;
export const LINE = { type: 'string' };
export const LINES = {
  type: 'string',
  'x-ui': { component: 'textarea', span: 2, inputs: { rows: 5 } },
};
export const HIDDEN = { type: 'string', 'x-ui': { component: 'secretInput' } };
export const NUMBER = { type: 'integer' };
export const SWITCH = { type: 'boolean', 'x-ui': { component: 'switch' } };
export const web = url('http', 'https');
