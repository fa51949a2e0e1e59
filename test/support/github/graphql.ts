import { schema as published } from '@octokit/graphql-schema'
import {
  buildClientSchema,
  type DocumentNode,
  execute,
  GraphQLError,
  getNamedType,
  type IntrospectionQuery,
  Kind,
  parse,
  type SelectionSetNode,
  TypeInfo,
  validate,
  visit,
  visitWithTypeInfo,
} from 'graphql'
import { type Denied, queryRoot } from './resolvers.ts'
import type { World } from './world.ts'

const schema = buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true })

const pageSizeOf = (field: { arguments?: readonly { name: { value: string }; value: object }[] }) => {
  const size = field.arguments?.find(({ name }) => name.value === 'first' || name.value === 'last')?.value
  return size && 'value' in size ? Number(size.value) : undefined
}

/** The rules on connections that GitHub enforces beyond its schema. */
function pagingErrors(document: DocumentNode): GraphQLError[] {
  const errors: GraphQLError[] = []
  const types = new TypeInfo(schema)
  const visitor = visitWithTypeInfo(types, {
    Field(field) {
      if (!getNamedType(types.getType())?.name.endsWith('Connection')) return
      const size = pageSizeOf(field)
      const countsOnly = field.selectionSet?.selections.every(
        (selection) => selection.kind === Kind.FIELD && selection.name.value === 'totalCount',
      )
      if (size === undefined ? !countsOnly : size < 1 || size > 100) {
        errors.push(new GraphQLError(`\`${field.name.value}\` needs a \`first\` or \`last\` from 1 to 100.`))
      }
    },
  })
  visit(document, visitor)
  return errors
}

/** GitHub's price for a query: one point for a hundred connection fetches, with every page taken to be full. */
function pointsOf(document: DocumentNode): number {
  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION)
  function fetches(set: SelectionSetNode | undefined): number {
    let total = 0
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        total += fetches(fragments.find(({ name }) => name.value === selection.name.value)?.selectionSet)
        continue
      }
      const size = selection.kind === Kind.FIELD ? pageSizeOf(selection) : undefined
      total += size ? 1 + size * fetches(selection.selectionSet) : fetches(selection.selectionSet)
    }
    return total
  }
  const operation = document.definitions.find((definition) => definition.kind === Kind.OPERATION_DEFINITION)
  return Math.max(1, Math.round(fetches(operation?.selectionSet) / 100))
}

/** Runs a query against GitHub's own schema, so that one which GitHub would refuse is refused here. */
export async function answerGraphql(
  world: World,
  query: string,
  denied: Denied,
): Promise<{ body: unknown; points: number }> {
  const document = parse(query)
  const refusals = [...validate(schema, document), ...pagingErrors(document)]
  if (refusals.length > 0) return { body: { errors: refusals }, points: 0 }
  if (denied.has('project-scope') && query.includes('projectItems')) {
    const message =
      "Your token has not been granted the required scopes to execute this query. The 'name' field requires one of the following scopes: ['read:project'], but your token has only been granted the: ['repo'] scopes."
    return { body: { errors: [{ type: 'INSUFFICIENT_SCOPES', message }] }, points: 0 }
  }
  const result = await execute({ schema, document, rootValue: queryRoot(world, denied) })
  const errors = result.errors?.map(({ message, path, extensions }) => ({ type: extensions.type, path, message }))
  return { body: { data: result.data, errors }, points: pointsOf(document) }
}
