/** Radio buttons or checkboxes that share a label. fields-in.ts makes one of the toggles in a box. */

import { isChecked, isRadio } from '../../in-page/inspector/fields/controls';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type PageWidget } from '../../in-page/inspector/fields/widget';

export const group: PageWidget = {
  kind: 'group',
  read: ({ parts }, labelOf) => ({
    values: parts.filter(isChecked).map(labelOf),
    isMultiple: !isRadio(parts[0]),
  }),
  nameOf({ root }, builder) {
    const name = accessibleNameOf(root, builder);
    // Its maker's name for all its groups, such as "checkbox-group", is no label.
    return /^[a-z]+[-_ ]?group$/i.test(name) ? '' : name;
  },
  roleOf: ({ parts }) => (isRadio(parts[0]) ? 'radiogroup' : 'group'),
};
