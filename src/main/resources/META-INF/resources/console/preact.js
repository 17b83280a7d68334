// From the web jar that pom.xml names. Its types are in preact.d.ts.
export { Component, Fragment, h, render } from "../webjars/preact/10.27.2/dist/preact.module.js";
