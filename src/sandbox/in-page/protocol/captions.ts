/** The caption of a button that closes a dialog without agreeing to anything. */
export const CANCEL_CAPTION = /^(cancel|close|dismiss|取消|关闭|關閉|[×✕✖x])$/i;
