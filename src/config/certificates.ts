import { X509Certificate } from 'node:crypto';
import { InvalidValue } from './values';

const PEM_BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----([^]*?)-----END \1-----/g;

export interface PemBlock {
  label: string;
  pem: string;
}

/** Parses PEM blocks, even if a form, a JSON file or a shell has mangled their line breaks. */
export function pemBlocks(value: unknown): PemBlock[] {
  const text = [value]
    .flat()
    .join('\n')
    .replace(/\\r|\\n/g, '\n');
  const blocks = [...text.matchAll(PEM_BLOCK)].map(([, label, body]) => {
    const lines = body.replace(/\s/g, '').match(/.{1,64}/g) ?? [];
    return {
      label,
      pem: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----\n`].join('\n'),
    };
  });
  if (blocks.length < text.split('-----BEGIN').length - 1)
    throw new InvalidValue('has a PEM block without its END line', '包含缺少 END 行的 PEM 块');
  return blocks;
}

export function certificates(value: unknown): string {
  const blocks = pemBlocks(value);
  if (!blocks.length) {
    throw new InvalidValue(
      'must be the PEM text of one or more certificates, not a file name',
      '必须是一个或多个证书的 PEM 文本，而不是文件名',
    );
  }
  const parsed = blocks.map(({ label, pem }, index) => {
    if (label.includes('PRIVATE KEY'))
      throw new InvalidValue(
        'holds a private key; give only the certificates',
        '包含私钥；请只提供证书',
      );
    try {
      return new X509Certificate(pem).toString();
    } catch {
      throw new InvalidValue(
        `has a block, number ${index + 1}, that is not a whole certificate`,
        `的第 ${index + 1} 块不是完整的证书`,
      );
    }
  });
  return [...new Set(parsed)].join('');
}
