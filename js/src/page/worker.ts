/** The static site's Python: Pyodide alone, running widget/play_page.py. Messages are JSON text. */

/** The first message. The first wheel is this package's. */
interface Sources {
  pyodide: string;
  wheels: string[];
}

interface Pyodide {
  FS: { writeFile(path: string, data: Uint8Array): void };
  unpackArchive(archive: ArrayBuffer, format: string): void;
  runPython(code: string): (post: (text: string) => void) => (text: string) => void;
}

// Only our own wheel is unpacked, for its data files. Python reads the others as they are.
const START = `
import glob, json, sys
sys.path += glob.glob("/tmp/*.whl")
from demon_widget.widget.play_page import Page

def start(post):
    page = Page(lambda message: post(json.dumps(message)))
    return lambda text: page.receive(json.loads(text))

start`;

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw Error(`${address} did not load`);
  return response.arrayBuffer();
}

async function start({ pyodide, wheels }: Sources): Promise<(text: string) => void> {
  const [python, ...archives] = await Promise.all([
    import(pyodide).then(({ loadPyodide }): Promise<Pyodide> => loadPyodide()),
    ...wheels.map(download),
  ]);
  archives.forEach((archive, index) => {
    if (index) python.FS.writeFile(`/tmp/${index}.whl`, new Uint8Array(archive));
    else python.unpackArchive(archive, "zip");
  });
  return python.runPython(START)((text) => postMessage(text));
}

onmessage = ({ data }: MessageEvent<Sources>) => {
  const started = start(data);
  started.catch(reportError);
  onmessage = ({ data }: MessageEvent<string>) => void started.then((receive) => receive(data));
};
