import { createApp } from "vue/dist/vue.esm-bundler.js";
import { router } from "./router.js";

const template = `
  <nav>
    <router-link to="/">Home</router-link>
    <router-link to="/walks/coast">Coast</router-link>
    <a href="#/walks/ridge">Ridge</a>
    <a href="/#/gear">Gear</a>
  </nav>
  <router-view />`;

createApp({ template }).use(router).mount("#app");
