// Lets the owner tap the die in a teaching picture in which the reader could not tell where it is.

import { ask, element } from "./messages.js";

/** The point as `{x, y}` in fractions of the picture, or null. Without a photo, the picture is the tray's. */
export async function pointIn(photo, reason) {
  const file = photo instanceof Blob ? photo : await (await fetch("/api/tray")).blob();
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
  const picture = element("canvas", { width: bitmap.width, height: bitmap.height, className: "to-tap" });
  picture.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
  let point = { x: 0.5, y: 0.5 };
  picture.onclick = ({ offsetX, offsetY }) => {
    point = { x: offsetX / picture.clientWidth, y: offsetY / picture.clientHeight };
    picture.closest("dialog").close("yes");
  };
  const answer = ask("Tap the top of the die", "It’s in the middle", { "": [reason] });
  document.getElementById("question-details").append(picture);
  return (await answer) ? point : null;
}
