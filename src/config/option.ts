/** The type of an option's definition, and helpers for writing one. */
import { url, type Localized } from './values';

export interface Option<T> {
  /** Parses and validates a value. Throws `InvalidValue`. */
  read: (value: unknown) => T;
  title: Localized;
  description: Localized;
  example: string;
  /**
   * The JSON Schema of its form field. No `default`: the console would save that, overriding an
   * earlier layer.
   */
  field: Record<string, unknown>;
  /** The default value. */
  fallback?: T;
  /** The environment variable that sets it. */
  variable?: string;
  /** Not allowed in middleware options, which are stored unencrypted. */
  pluginOnly?: boolean;
}

export const localized = (en_US: string, zh_Hans: string): Localized => ({ en_US, zh_Hans });
export const option = <T>(definition: Option<T>): Option<T> => definition;
export const LINE = { type: 'string' };
export const LINES = {
  type: 'string',
  'x-ui': { component: 'textarea', span: 2, inputs: { rows: 5 } },
};
export const HIDDEN = { type: 'string', 'x-ui': { component: 'secretInput' } };
export const NUMBER = { type: 'integer' };
export const SWITCH = { type: 'boolean', 'x-ui': { component: 'switch' } };
export const httpUrl = url('http', 'https');
