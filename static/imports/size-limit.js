// Refuse a file that is too large before it is sent. The server checks again.
const { kind, file } = document.getElementById("upload").elements;
const limits = JSON.parse(document.getElementById("size-limits").textContent);

function checkSize() {
  const [bytes, message] = limits[kind.value];
  const tooLarge = file.files[0]?.size > bytes;
  file.setCustomValidity(tooLarge ? message : "");
  if (tooLarge) file.reportValidity();
}

kind.addEventListener("change", checkSize);
file.addEventListener("change", checkSize);
