import { packageText } from '../package/files';

export const PACKAGE = JSON.parse(packageText('package.json')) as {
  name: string;
  version: string;
  description: string;
  author: string;
  keywords: string[];
  /** The host reads this before it loads the plugin. */
  xpert: { plugin: { level: string; artifactNamespace: string } };
};
export const ICON = { type: 'svg', value: packageText('assets/icon.svg').trim() };
