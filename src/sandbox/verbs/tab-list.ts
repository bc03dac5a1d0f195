import { defineVerb } from './define';
import { listTabs } from '../actions/tab-list';

export const tabList = defineVerb({ name: 'tab-list', needsTab: false, run: listTabs });
