/** Such a box is no value. It follows the others, and a press on it changes them all. */
export const SELECTS_ALL = /^((select|check|toggle) all|全选|全選|全部选择)$/i;
