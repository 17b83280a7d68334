// From the web jar that pom.xml names. Its types are in uplot.d.ts.
export { default } from "../webjars/uplot/1.6.30/dist/uPlot.esm.js";
