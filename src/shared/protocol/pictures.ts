/** Bounds on the pictures that `screenshot --show` puts before a model. */

/** Some providers scale a larger picture down in silence, and points could then not be read off it. */
export const MAX_SHOWN_SIDE_PX = 1_568;
export const MAX_SHOWN_PIXELS = 1_150_000;
/** In base64, it must fit in one command's output. */
export const MAX_SHOWN_BYTES = 700_000;
export const MAX_SHOWN_PICTURES = 3;
