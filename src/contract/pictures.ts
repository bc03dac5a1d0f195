/** Bounds on the pictures that `screenshot --show` puts before a model. */

/** Providers scale a larger picture down, and points could then not be read off it. */
export const MAX_SHOWN_SIDE_PX = 2_000;
/** In base64, it must fit in one command's output. */
export const MAX_SHOWN_BYTES = 700_000;
export const MAX_SHOWN_PICTURES = 3;
