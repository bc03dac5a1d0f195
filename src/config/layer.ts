import { OPTION_LIST, type OptionValues } from './options';
import { InvalidValue, isBlank, isRecord, type Localized } from './values';

const LAYER_NAMES = {
  environment: { en_US: 'the environment', zh_Hans: '环境变量' },
  plugin: { en_US: "the plugin's config", zh_Hans: '插件配置' },
  middleware: { en_US: "the middleware's options", zh_Hans: '中间件选项' },
  /** Options passed in code, as in LangChain: the only layer above the environment. */
  code: { en_US: 'the options', zh_Hans: '选项' },
};

type LayerName = keyof typeof LAYER_NAMES;

export interface Problem {
  field?: string;
  message: Localized;
}

export interface Layer {
  values: OptionValues;
  problems: Problem[];
}

const normalizeName = (name: string): string => name.toLowerCase().replace(/[^a-z]|s$/g, '');

/**
 * Reads one layer of options. Blank values are omitted, so they do not override an earlier layer.
 */
export function readLayer(layer: LayerName, given: unknown): Layer {
  const where = LAYER_NAMES[layer];
  const values: Record<string, unknown> = {};
  const problems: Problem[] = [];
  if (isBlank(given)) return { values, problems };
  if (!isRecord(given))
    return {
      values,
      problems: [
        {
          message: {
            en_US: `Expected an object in ${where.en_US}.`,
            zh_Hans: `${where.zh_Hans}必须是对象。`,
          },
        },
      ],
    };

  for (const [name, option] of OPTION_LIST) {
    const key = layer === 'environment' ? option.variable : name;
    if (!key) continue;
    // Unknown keys may be the host's, but a misspelt policy option must not be silently ignored.
    const misspelt =
      layer !== 'environment' &&
      Object.keys(given).find(
        (other) =>
          other !== name && normalizeName(other) === normalizeName(name) && !isBlank(given[other]),
      );
    if (misspelt) {
      const message = {
        en_US: `${misspelt} in ${where.en_US} is not an option; write ${name}.`,
        zh_Hans: `${where.zh_Hans}中的 ${misspelt} 不是有效选项，请写作 ${name}。`,
      };
      problems.push({ field: name, message });
    }
    if (isBlank(given[key])) continue;
    try {
      if (option.pluginOnly && layer === 'middleware')
        throw new InvalidValue(
          "belongs in the plugin's config, which is stored encrypted",
          '应设置在加密保存的插件配置中',
        );
      values[name] = option.read(given[key]);
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      const field = key === name ? name : `${name} (${key})`;
      const message = {
        en_US: `${field} in ${where.en_US} ${error.text.en_US}. Example: ${option.example}`,
        zh_Hans: `${where.zh_Hans}中的 ${field} ${error.text.zh_Hans}。示例：${option.example}`,
      };
      problems.push({ field: name, message });
    }
  }
  return { values, problems };
}
