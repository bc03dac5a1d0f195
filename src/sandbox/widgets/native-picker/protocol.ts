export interface PickerQueries {
  /** Whether the browser's picker popup is open. */
  isOpen(): boolean;
}
