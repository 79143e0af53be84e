// Reads what case_list.py and shelf.py wrote.

const index = JSON.parse(document.getElementById("index").textContent);
const unpacked = new Map();

async function unpack(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (each) => each.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function fromShelf(shelf, number) {
  const id = `shelf-${shelf}-${Math.floor(number / index.blockSize)}`;
  if (!unpacked.has(id)) unpacked.set(id, unpack(id));
  return (await unpacked.get(id))[number % index.blockSize];
}
