// The runs whose flashes are measured. Each plays at the automatic speed, unless its preset sets another.

import { readFileSync } from "node:fs";

export const RUNS = {
  "The home page's first run": readFileSync("index.html", "utf8").match(/preset="([^"]+)"/)[1],
  "SOM, default": "algorithm=som",
  "SOM, 6 × 6": "algorithm=som&rows=6&cols=6",
  "SOM, 40 × 40": "algorithm=som&rows=40&cols=40",
  "SOM that stays folded, with red shading": "algorithm=som&rows=8&cols=8&start=random&width=0.5&rate=0.5",
  "SOM as a sheet in 3-D": "algorithm=som&data=swiss-roll",
  "LDE with its kernels": "algorithm=lde",
  "Neural gas": "algorithm=neural-gas",
  "t-SNE of the digits": "algorithm=tsne&data=digits",
};
