// Shrinks a photo before it is sent: a phone does that in a moment, and a Pi's Wi-Fi and memory are spared.

const MOST_PIXELS = 3_100_000; // what the companion itself makes of 12 megapixels
const SMALL_BYTES = 1_000_000;
const QUALITY = 0.92;

/** An upright JPEG of the photo, or the file itself if it is small or this browser cannot open it. */
export async function shrunk(file) {
  if (file.size < SMALL_BYTES) return file;
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" }).catch(() => null);
  if (!bitmap) return file;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(bitmap.width * scale);
  canvas.height = Math.round(bitmap.height * scale);
  const context = canvas.getContext("2d");
  context.fillStyle = "grey"; // as the companion shows what is transparent
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY))) ?? file;
}
