/**
 * A "select all" checkbox is not a value: it reflects the others, and clicking it changes them all.
 */
export const SELECTS_ALL = /^((select|check|toggle) all|全选|全選|全部选择)$/i;
