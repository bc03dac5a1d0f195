/** The page context that is shown on the approval card of a held write. */
import type { ElementId } from './reading';

/** The page just before an action. */
export interface ActionScene {
  /**
   * The text of the control's row. If it has none, `beside` is the text of a small surrounding box
   * without fields.
   */
  row?: string;
  beside?: string;
  /** The control is in a dialog or a menu, which an earlier action may have opened. */
  isInPopup?: boolean;
  /** The control is an option or a suggestion. */
  isInList?: boolean;
  tickedRows: string[];
  /** One entry for each form action that is not submitted in UTF-8. */
  formCharsets: [action: string, charset: string][];
}

export const NO_SCENE: ActionScene = { tickedRows: [], formCharsets: [] };

/** What a form would submit for a choice. The name may be empty. */
export interface FormValues {
  name: string;
  values: string[];
}

export interface FieldScene {
  row?: string;
  formValues?: FormValues;
}

export interface WriteScenes {
  sceneOfAction(control?: ElementId): ActionScene;
  /** `shown` is the field's displayed value. */
  sceneOfField(field: { control: ElementId; root: ElementId; shown: string[] }): FieldScene;
}
