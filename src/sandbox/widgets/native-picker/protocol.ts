export interface PickerQueries {
  /** The browser's own popup is on show. */
  isOpen(): boolean;
}
