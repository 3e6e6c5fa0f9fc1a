// The bundler gathers imported styles into the page.
declare module "*.css";
