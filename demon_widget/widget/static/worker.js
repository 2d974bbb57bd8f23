/* @generated from js/src by `npm run build`. Do not edit. */
var i=`
import glob, json, sys
sys.path += glob.glob("/tmp/*.whl")
from demon_widget.widget.play_page import Page

def start(post):
    page = Page(lambda message: post(json.dumps(message)))
    return lambda text: page.receive(json.loads(text))

start`;async function n(e){let t=await fetch(e);if(!t.ok)throw Error(`${e} did not load`);return t.arrayBuffer()}async function g({pyodide:e,wheels:t}){let[s,...o]=await Promise.all([import(e).then(({loadPyodide:r})=>r()),...t.map(n)]);return o.forEach((r,a)=>{a?s.FS.writeFile(`/tmp/${a}.whl`,new Uint8Array(r)):s.unpackArchive(r,"zip")}),s.runPython(i)(r=>postMessage(r))}onmessage=({data:e})=>{let t=g(e);t.catch(reportError),onmessage=({data:s})=>{t.then(o=>o(s))}};
