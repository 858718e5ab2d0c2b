import { createRouter, createWebHashHistory } from "vue-router";

const screen = (title, text) => ({ template: `<main><h1>${title}</h1><p>${text}</p></main>` });

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: "/", component: screen("Walks", "Day trips on foot, within reach of a train.") },
    { path: "/gear", component: screen("Gear", "Bring boots, water, a map and something warm.") },
    { path: "/walks/coast", component: screen("Coast", "Twelve flat kilometres of cliffs and coves.") },
    { path: "/walks/ridge", component: screen("Ridge", "A steep climb, then views in all directions.") },
    { path: "/:rest(.*)*", component: screen("Not found", "Nothing is at this address.") },
  ],
});
