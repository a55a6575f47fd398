function parseXml(text) {
  const element = {
    /** Every element of this name at any depth inside, in the document's order. */
    findAll(name) {
      return this.children.flatMap((child) => [...(child.name === name ? [child] : []), ...child.findAll(name)]);
    },
    find(name) {
      return this.findAll(name)[0];
    },
  };
  const adopt = (node) => {
    node.children.forEach(adopt);
    return Object.setPrototypeOf(node, element);
  };
  return adopt(readXml(text));
}

function escapeXml(value) {
  return String(value).replace(/[<>&"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}
