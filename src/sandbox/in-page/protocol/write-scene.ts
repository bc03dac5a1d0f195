/** What the card for a held write shows of the page. */
import type { ElementId } from './reading';

/** The page just before an action. */
export interface ActionScene {
  /** The words of the control's row, or else of a small box around it that has no fields. */
  row?: string;
  beside?: string;
  /** The control is in a dialog or a menu, which an earlier action may have opened. */
  isInPopup?: boolean;
  /** It is an option or a suggestion. */
  isInList?: boolean;
  tickedRows: string[];
  /** For each form that is not sent in UTF-8. */
  formCharsets: [action: string, charset: string][];
}

export const NO_SCENE: ActionScene = { tickedRows: [], formCharsets: [] };

/** What a form would send for a choice. The name may be empty. */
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
  /** `shown` is what the field shows. */
  sceneOfField(field: { control: ElementId; root: ElementId; shown: string[] }): FieldScene;
}
