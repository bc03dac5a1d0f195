import { defineVerb } from './define';
import { listTabs } from './support/tab-list';

export const tabList = defineVerb({ name: 'tab-list', needsTab: false, run: listTabs });
