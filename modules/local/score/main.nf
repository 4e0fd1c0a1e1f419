process SCORE {
    tag "${meta.id}"
    label 'process_single'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(shard), path(features, stageAs: 'features/*')
    stdin
    path models, stageAs: 'models/*'
    val code

    output:
    tuple val(meta), path("${meta.id}.scored.zip"), emit: scored

    script:
    """
    score_shard.py --cpus ${task.cpus} --shard ${shard} --features features --models models --out ${meta.id}.scored.zip
    """

    stub:
    """
    touch ${meta.id}.scored.zip
    """
}
