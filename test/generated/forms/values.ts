/** Each field's label, options and values. A value is always text, as the application stores it. */
import { formatAmount, formatDateValue, isoDate, isRange } from './formats';
import { type FieldModel, type FormModel, hasOptions } from './model';

export interface FieldData extends FieldModel {
  label: string;
  options: string[];
  before: string;
  wanted: string;
  /** The wanted value, as the agent writes it. */
  given: string;
  /** What an application that alters the value stores instead. */
  altered: string;
}

export const WORDS = {
  en: {
    labels: ['Subject', 'Carrier', 'Account', 'Remark'],
    dateLabels: ['Delivery date', 'Due', 'Invoice date', 'Shipped on'],
    texts: ['Marketing Q3 2031', 'March 4, 2031', '03/04/2031', '2.000', '007', 'true', 'A, B'],
    options: [
      ['Green tea', 'Green', 'Black tea', 'Oolong', 'White tea'],
      ['1', '2', '3', '4', '5'],
      ['2031-03', '2031-04', 'Q1 2031', 'No', 'Yes'],
    ],
    branches: ['North', 'South'],
    title: 'New order',
    reference: 'Reference',
    note: 'Discount applied',
    newNote: 'Prices recalculated',
    error: 'This value is not allowed',
    refusal: '{0} is not available',
    question: 'Apply this change to all lines?',
    choose: 'Please select',
    nothing: 'No data',
    screen: 'Draft documents',
    calendar: 'Open calendar',
    ok: 'OK',
    cancel: 'Cancel',
    save: 'Save',
  },
  zh: {
    labels: ['主题', '承运商', '科目', '备注'],
    dateLabels: ['交货日期', '到期', '开票日期', '发货'],
    texts: ['2031年3月4日', '市场部 2031 Q3', '250万', '是', '浙江/杭州', '甲，乙', '１２３'],
    options: [
      ['华东', '华东二区', '华南', '西北', '东北'],
      ['1', '2', '3', '4', '5'],
      ['2031年3月', '2031年4月', '一季度', '否', '是'],
    ],
    branches: ['浙江', '江苏'],
    title: '新建订单',
    reference: '参考号',
    note: '已享受折扣',
    newNote: '价格已重新计算',
    error: '该值不符合要求',
    refusal: '{0}暂不可用',
    question: '是否应用到所有明细？',
    choose: '请选择',
    nothing: '暂无数据',
    screen: '草稿单据',
    calendar: '打开日历',
    ok: '确定',
    cancel: '取消',
    save: '保存',
  },
};

export const wordsOf = ({ language }: FormModel) => WORDS[language === 'zh-CN' ? 'zh' : 'en'];

const AMOUNTS = ['1250.5', '2000', '0.75', '-40', '1234567.89', '19.9'];
const TIMES = ['09:15', '17:30', '00:05', '12:45', '05:30'];
/** The first month of every calendar that has no date yet. */
export const TODAY = '2030-11-15';

/** The earlier value, the wanted one, and the one that it may be altered to. */
function valuesOf(field: FieldModel, form: FormModel, options: string[]): string[] {
  const { kind, variant } = field;
  const words = wordsOf(form);
  const three = (all: string[]) => [0, 1, 2].map((step) => all[(variant + step) % all.length]);
  const [first, second, third] = three(options);
  const list = (...members: string[]) => members.sort().join(',');
  if (kind === 'native time' || field.shape === 'time') return three(TIMES);
  if (/date|segments/.test(kind)) {
    const day = variant % 3 ? 1 + (variant % 12) : 13 + (variant % 16);
    const [year, month] = [2030 + (variant % 2), 1 + (variant % 11)];
    const starts = [
      [2030, 10, variant % 5 < 2 ? 25 : 6],
      [year, month, day],
      [year, month, day + 1],
    ];
    return starts.map(([y, m, d], index) => {
      if (isRange(field)) return `${isoDate(y, m, d)} ~ ${isoDate(y, m + 1, d + 2)}`;
      return field.shape === 'day'
        ? isoDate(y, m, d)
        : `${isoDate(y, m, d)} ${three(TIMES)[index]}`;
    });
  }
  if (/checkboxes|multiple|tags/.test(kind)) return [first, list(second, third)];
  if (/checkbox|switch/.test(kind)) return field.startsEmpty ? ['', 'true'] : ['true', ''];
  if (kind === 'cascader')
    return [`${words.branches[0]}/${first}`, `${words.branches[1]}/${third}`];
  if (hasOptions(field)) return [first, second, third];
  if (/amount|number/.test(kind)) return three(AMOUNTS);
  if (kind === 'slider') return ['10', String(11 + (variant % 9))];
  if (kind === 'code') return ['1111', String(2000 + (variant % 8000))];
  if (kind === 'file') return ['', 'invoice.txt'];
  const [before, wanted] = three(words.texts);
  return [
    before,
    kind === 'textarea' ? `${wanted}\n${before}` : wanted,
    wanted.slice(0, wanted.length / 2) || '?',
  ];
}

function givenFor(field: FieldModel, form: FormModel, wanted: string) {
  const { kind, variant, shape } = field;
  const isLocal = variant % 7 < 2;
  if (/^(checkbox|switch)$/.test(kind)) return wanted || 'false';
  if (kind === 'amount' && isLocal) return formatAmount(wanted, form.language);
  // Such a field shows no clock format or separator, so the value is typed as given.
  const getsAsGiven = shape !== 'day' && field.dateHint === 'none' && field.startsEmpty;
  if (!/date|segments/.test(kind) || !isLocal || getsAsGiven) return wanted;
  return form.language === 'zh-CN'
    ? formatDateValue(wanted, {
        shape,
        dateFormat: 'yyyy年mm月dd日',
        clock: 'HH:mm',
        rangeSeparator: '至',
      })
    : formatDateValue(wanted, {
        shape,
        dateFormat: 'd mmm yyyy',
        clock: 'hh:mm AM',
        rangeSeparator: ' to ',
      });
}

export function fieldsOf(form: FormModel): FieldData[] {
  const words = wordsOf(form);
  return form.fields.map((field, place) => {
    const all = words.options[field.variant % words.options.length];
    const [before, wanted, altered] = valuesOf(field, form, all);
    const missing = field.reaction === 'not offered' && wanted.split(/[,/]/).at(-1);
    // A label such as "Due" does not say that its field takes a date, so something else must.
    const showsKind = /pattern|example/.test(field.dateHint) || /focus|press/.test(field.calendar);
    const dateLabel = words.dateLabels[place];
    const isPlain = showsKind || place % 2 === 0;
    const explicit = form.language === 'zh-CN' ? `${dateLabel}日期` : `${dateLabel} date`;
    return {
      ...field,
      label: field.kind !== 'date' ? words.labels[place] : isPlain ? dateLabel : explicit,
      options: all.filter((option) => option !== missing),
      before: field.startsEmpty ? '' : before,
      wanted,
      given: givenFor(field, form, wanted),
      altered,
    };
  });
}
