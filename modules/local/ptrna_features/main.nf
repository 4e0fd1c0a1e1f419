process PTRNA_FEATURES {
    tag "${meta.id}"
    label 'process_single'
    container "${task.ext.registry}/rnasift-ptrna:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(shard), path(feature_file)
    stdin
    val code

    output:
    tuple val(meta), path("${meta.id}.ptrna.zip"), emit: table
    path 'versions.json', emit: versions

    script:
    """
    extract_features.py --cpus ${task.cpus} --family ptrna \\
        --shard ${shard} --feature-file ${feature_file} --out ${meta.id}.ptrna.zip
    """

    stub:
    """
    touch ${meta.id}.ptrna.zip
    echo '{}' > versions.json
    """
}
