// The kinds of file, other than code, that build.js lets a module import.
declare module "*.css";
declare module "*.toml" {
  const text: string;
  export default text;
}
