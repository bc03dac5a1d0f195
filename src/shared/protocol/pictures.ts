/** Limits on the images that `screenshot --show` sends to a model. */

/** Some providers silently downscale larger images, which would shift the model's coordinates. */
export const MAX_SHOWN_SIDE_PX = 1_568;
export const MAX_SHOWN_PIXELS = 1_150_000;
/** The image must fit in one command's output as base64. */
export const MAX_SHOWN_BYTES = 700_000;
export const MAX_SHOWN_PICTURES = 3;
