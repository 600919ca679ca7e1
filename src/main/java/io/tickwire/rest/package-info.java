/**
 * What the HTTP routes share: authentication, strict JSON, problems, paging and OpenAPI. The routes have their own
 * handler mappings and JSON mapper, so a host's advice, converters and Jackson settings never meet them.
 */
@NullMarked
package io.tickwire.rest;

import org.jspecify.annotations.NullMarked;
