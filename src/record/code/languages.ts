export interface Language {
  grammar: string;
  /** The kind of symbol that each type of syntax node declares. */
  kinds: Record<string, string>;
}

const JAVASCRIPT = {
  function_declaration: "function",
  generator_function_declaration: "function",
  class_declaration: "class",
  method_definition: "method",
  variable_declarator: "variable",
  assignment_expression: "variable",
  field_definition: "variable",
  pair: "variable",
};

const TYPESCRIPT = {
  ...JAVASCRIPT,
  public_field_definition: "variable",
  abstract_class_declaration: "class",
  function_signature: "function",
  method_signature: "method",
  abstract_method_signature: "method",
  interface_declaration: "interface",
  type_alias_declaration: "type",
  enum_declaration: "enum",
  internal_module: "module",
};

const JAVA = {
  class_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  method_declaration: "method",
  constructor_declaration: "method",
};

const LANGUAGES: (Language & { extensions: string[] })[] = [
  { grammar: "typescript", extensions: ["ts", "mts", "cts"], kinds: TYPESCRIPT },
  { grammar: "tsx", extensions: ["tsx"], kinds: TYPESCRIPT },
  { grammar: "javascript", extensions: ["js", "mjs", "cjs", "jsx"], kinds: JAVASCRIPT },
  {
    grammar: "python",
    extensions: ["py", "pyi"],
    kinds: { function_definition: "function", class_definition: "class", assignment: "variable" },
  },
  {
    grammar: "go",
    extensions: ["go"],
    kinds: {
      function_declaration: "function",
      method_declaration: "method",
      type_spec: "type",
      type_alias: "type",
      const_spec: "variable",
      var_spec: "variable",
    },
  },
  {
    grammar: "rust",
    extensions: ["rs"],
    kinds: {
      function_item: "function",
      function_signature_item: "function",
      struct_item: "struct",
      enum_item: "enum",
      trait_item: "interface",
      impl_item: "impl",
      type_item: "type",
      mod_item: "module",
      macro_definition: "macro",
      const_item: "variable",
      static_item: "variable",
    },
  },
  { grammar: "java", extensions: ["java"], kinds: { ...JAVA, annotation_type_declaration: "interface" } },
  {
    grammar: "c-sharp",
    extensions: ["cs"],
    kinds: {
      ...JAVA,
      struct_declaration: "struct",
      property_declaration: "property",
      delegate_declaration: "type",
      local_function_statement: "function",
    },
  },
  {
    grammar: "ruby",
    extensions: ["rb", "rake"],
    kinds: { class: "class", module: "module", method: "function", singleton_method: "method", assignment: "variable" },
  },
];

export const GRAMMARS: string[] = LANGUAGES.map(({ grammar }) => grammar);

export function languageOf(path: string): Language | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}
